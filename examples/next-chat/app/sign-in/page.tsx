import { signIn } from "@/lib/actions";

export const metadata = { title: "Demo sign-in" };

export default function SignInPage() {
  return (
    <main className="centred">
      <h1>Demo sign-in</h1>
      <p className="muted">There are no passwords here. Type any name, and it gets a memory of its own.</p>
      <form action={signIn} className="row">
        <input name="name" aria-label="Name" placeholder="Name" required maxLength={40} autoComplete="off" />
        <button type="submit" className="primary">
          Continue
        </button>
      </form>
    </main>
  );
}
