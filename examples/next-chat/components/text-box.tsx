import type { ComponentProps, KeyboardEvent } from "react";

/** A form's "text" field. Enter submits, and Shift+Enter starts a new line. */
export function TextBox(props: ComponentProps<"textarea">) {
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
  // biome-ignore lint/a11y/noAutofocus: it appears only where typing is the next thing to do.
  return <textarea name="text" rows={1} required autoFocus onKeyDown={onKeyDown} {...props} />;
}
