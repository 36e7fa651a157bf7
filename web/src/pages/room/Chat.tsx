import { useLayoutEffect, useRef } from 'preact/hooks';
import { ensureGuest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import { MaxChat } from '../../protocol';
import { count } from '../../ui/format';
import { NameForm } from '../../ui/NameForm';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { allMuted, type ChatState } from './chatState';
import type { RoomContext } from './context';
import './chat.css';

/** Reactions for every room, and text for a private one. */
export function Chat({ context }: { context: RoomContext }) {
  const { room, chat, connection, removed } = context;
  const muted = chat.muted.value.length;
  const open = !room.public && (connection.role === 'player' || room.settings.spectatorChat);
  const title = open ? 'Chat' : 'Reactions';
  return (
    <section class="stack chat" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {muted > 0 && (
          <button type="button" class="button small quiet" onClick={() => chat.mute()}>
            Unmute {count(muted, 'speaker')}
          </button>
        )}
        <button
          type="button"
          class="button small quiet"
          aria-pressed={allMuted.value}
          onClick={() => {
            allMuted.value = !allMuted.value;
          }}
        >
          Mute all
        </button>
      </div>
      {open && <Lines chat={chat} you={connection.you.value} />}
      {removed ? (
        <p class="muted small">The host removed you, so you can only watch.</p>
      ) : (
        <Talk context={context} open={open} />
      )}
    </section>
  );
}

function Talk({ context, open }: { context: RoomContext; open: boolean }) {
  const { room, send, connection } = context;
  const emojis = useLoad(serverInfo).value?.reactions ?? [];
  return (
    <>
      <div class="chat-reactions">
        {emojis.map((emoji) => (
          <button
            key={emoji}
            type="button"
            class="button quiet"
            aria-label={`React with ${emoji}`}
            onClick={() => send({ type: 'react', emoji })}
          >
            {emoji}
          </button>
        ))}
      </div>
      {open && (connection.you.value ? <Composer context={context} /> : <ChatNamePrompt connection={connection} />)}
      {!open && !room.public && <p class="muted small">The host has not opened the chat to spectators.</p>}
    </>
  );
}

/** The chat's lines. This takes no room, so that a race's progress doesn't render every line again. */
function Lines({ chat, you }: { chat: ChatState; you: string }) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lines = chat.lines.value;
  useLayoutEffect(() => {
    chat.unread.value = false;
    // Scroll in the next frame, because a dialog has no layout yet when its content mounts.
    requestAnimationFrame(() => atEnd.current && log.current?.scrollTo(0, log.current.scrollHeight));
  }, [lines]);
  return (
    <div
      ref={log}
      class="chat-lines"
      role="log"
      aria-label="Chat lines"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      onScroll={({ currentTarget: box }) => {
        atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
      }}
    >
      {lines.length === 0 && (
        <p class="muted">{allMuted.value ? 'Chat and reactions are muted.' : 'Nobody has said anything yet.'}</p>
      )}
      {lines.map(({ key, from, text }) => (
        <p key={key}>
          {from.id !== you && (
            <button
              type="button"
              class="chat-mute"
              aria-label={`Mute ${from.name}`}
              onClick={() => chat.mute(...chat.muted.value, from.id)}
            >
              Mute
            </button>
          )}
          <b>
            <bdi>{from.name}</bdi>
          </b>{' '}
          {from.program && <span class="muted small">program </span>}
          {from.spectator && <span class="badge">spectator</span>} <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

/** Asks a spectator for a name to speak under, and then reconnects so that the server learns it. */
function ChatNamePrompt({ connection }: Pick<RoomContext, 'connection'>) {
  const suggested = useLoad(serverInfo).value?.suggestedName ?? '';
  const [busy, run] = useAction();
  const introduce = (name: string) => run(() => ensureGuest(name).then(() => connection.reconnect()));
  return <NameForm name={suggested} action="Join the chat" busy={busy} onSubmit={introduce} />;
}

function Composer({ context: { room, racer, chat, send } }: { context: RoomContext }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const box = input.current;
    // At the table the keys are for playing.
    const playing = room.phase === 'racing' && racer && !racer.outcome;
    if (chat.interrupted && !playing) box?.focus({ preventScroll: true });
    return () => {
      chat.interrupted = document.activeElement === box;
      queueMicrotask(() => {
        chat.interrupted = false;
      });
    };
  }, []);
  const text = chat.draft.value;
  const setText = (typed: string) => {
    chat.draft.value = typed;
  };
  const say = (event: Event) => {
    event.preventDefault();
    if (text.trim() && send({ type: 'say', text })) setText('');
  };
  return (
    <form class="input-row" onSubmit={say}>
      <input
        ref={input}
        aria-label="Message"
        placeholder={room.settings.spectatorChat ? 'Spectators read this too' : 'Say something'}
        autoComplete="off"
        enterKeyHint="send"
        maxLength={MaxChat}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        Send
      </button>
    </form>
  );
}

/** Reactions float up at the edge of whatever page is showing. */
export function Reactions({ chat }: { chat: ChatState }) {
  return (
    <div class="reactions">
      {chat.reactions.value.map(({ key, emoji, from }) => (
        <p key={key}>
          <span>{emoji}</span> <bdi>{from.name}</bdi>
        </p>
      ))}
    </div>
  );
}
