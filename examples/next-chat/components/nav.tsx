"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";

const PAGES = { "/": "Chat", "/memory": "Memory", "/history": "History" };

export function Nav() {
  const path = usePathname();
  return (
    <nav>
      {Object.entries(PAGES).map(([href, name]) => (
        <Link key={href} href={href} className="button" aria-current={href === path ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
