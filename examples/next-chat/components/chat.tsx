"use client";

import { Chat, useChat } from "@ai-sdk/react";
import { createContext, type FormEvent, type ReactNode, use, useState } from "react";
import { Editable } from "./editable";
import { TextBox } from "./text-box";

const SUGGESTIONS = ["Remember that I'm vegetarian", "I live in Lisbon", "What do you know about me?"];

function useCurrentChat() {
  const create = (temporary: boolean) => ({ chat: new Chat({}), temporary });
  const [current, setCurrent] = useState(() => create(false));
  function startNew(temporary: boolean) {
    current.chat.stop();
    setCurrent(create(temporary));
  }
  return { ...current, startNew };
}

const CurrentChat = createContext<ReturnType<typeof useCurrentChat>>(undefined as never);

/** Holds the chat above the pages, so that it outlasts a visit to the memory page. */
export function ChatProvider({ children }: { children: ReactNode }) {
  return <CurrentChat value={useCurrentChat()}>{children}</CurrentChat>;
}

export function ChatView({ model }: { model?: string }) {
  const { chat, temporary, startNew } = use(CurrentChat);
  const { messages, status, error, sendMessage, regenerate, stop } = useChat({ chat });
  const isBusy = status === "submitted" || status === "streaming";
  const options = { body: { temporary } };
  /** With a `messageId`, it replaces that message and all after it. */
  const send = (text: string, messageId?: string) => void sendMessage({ text, messageId }, options);

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget).get("text")).trim();
    if (isBusy || !text) return;
    send(text);
    event.currentTarget.reset();
  }

  return (
    <main className="chat">
      <div className="toolbar">
        <span className="badge">{model || "Scripted model"}</span>
        <button type="button" aria-pressed={temporary} onClick={() => startNew(!temporary)}>
          Temporary
        </button>
        <button type="button" onClick={() => startNew(temporary)}>
          New chat
        </button>
      </div>

      <div className="scroller">
        <div className="messages" role="log" aria-busy={isBusy}>
          {messages.length === 0 && (
            <div className="centred">
              <h1>{temporary ? "Temporary chat" : "Hello, I'm Nova"}</h1>
              <p className="muted">
                {temporary
                  ? "I know what I knew before, and keep nothing from this chat."
                  : "I remember what you tell me."}
              </p>
              {!model && <p className="source">No model is set, so these replies are scripted.</p>}
              {SUGGESTIONS.map((text) => (
                <button key={text} type="button" className="outlined" onClick={() => send(text)}>
                  {text}
                </button>
              ))}
            </div>
          )}
          {messages.map(({ id, role, parts }) => {
            const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
            return (
              <article key={id} className={role} aria-label={role === "user" ? "You" : "Nova"}>
                {role === "user" ? (
                  <Editable text={text} save={(text) => void stop().then(() => send(text, id))}>
                    {(editButton) => (
                      <>
                        <p>{text}</p>
                        {editButton}
                      </>
                    )}
                  </Editable>
                ) : (
                  <p>{text}</p>
                )}
              </article>
            );
          })}
          {error && <p role="alert">{error.message}</p>}
          {isBusy && <p className="muted">…</p>}
          {!isBusy && messages.length > 0 && (
            <button type="button" className="again" onClick={() => regenerate(options)}>
              {error ? "Try again" : "Regenerate"}
            </button>
          )}
        </div>
      </div>

      <form className="row" onSubmit={submit} key={chat.id}>
        <TextBox
          aria-label="Message"
          placeholder={temporary ? "Nothing here is remembered" : "Message Nova"}
        />
        {isBusy ? (
          <button key="stop" type="button" className="primary" onClick={stop}>
            Stop
          </button>
        ) : (
          <button key="send" type="submit" className="primary">
            Send
          </button>
        )}
      </form>
    </main>
  );
}
