"use client";

import { useEffect, useState } from "react";

/** Only the browser knows the user's time zone, so the server sends the day alone. */
export function Time({ date }: { date: string }) {
  const [text, setText] = useState(date.slice(0, 10));
  useEffect(
    () => setText(new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
    [date],
  );
  return <time dateTime={date}>{text}</time>;
}
