import type { ReactNode } from "react";
import { ChatProvider } from "@/components/chat";
import { Nav } from "@/components/nav";
import { Notice } from "@/components/notice";
import { signOut } from "@/lib/actions";
import { requireUser } from "@/lib/auth";

export default async function UserLayout({ children }: { children: ReactNode }) {
  const user = await requireUser();
  return (
    // The key drops one user's chat and notices when another signs in.
    <div className="shell" key={user}>
      <header>
        <Nav />
        <form action={signOut} className="row">
          <span className="name muted">{user}</span>
          <button type="submit">Sign out</button>
        </form>
      </header>
      <ChatProvider>{children}</ChatProvider>
      <Notice />
    </div>
  );
}
