"use client";

export default function ErrorPage() {
  return (
    <main className="centred">
      <h1>Something went wrong</h1>
      <p className="muted">The server couldn't be reached, or it failed. Its log says why.</p>
      <button type="button" className="primary" onClick={() => location.reload()}>
        Reload
      </button>
    </main>
  );
}
