import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ensureGuest, serverInfo } from '../../net/http';
import { count } from '../../ui/format';
import { NameForm } from '../../ui/NameForm';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { quiet, type Talk } from './talk';
import type { Visit } from './visit';
import './chat.css';

const longestLine = 500;

/** Reactions for every room, and text for a private one. */
export function Chat({ visit }: { visit: Visit }) {
  const { room, talk, send, connection } = visit;
  const emojis = useLoad(serverInfo).value?.reactions ?? [];
  const muted = talk.muted.value.length;
  const open = !room.public && (connection.role === 'player' || room.settings.spectatorChat);
  const title = open ? 'Chat' : 'Reactions';
  return (
    <section class="stack chat" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {muted > 0 && (
          <button type="button" class="button small quiet" onClick={() => talk.mute()}>
            Unmute {count(muted, 'speaker')}
          </button>
        )}
        <button
          type="button"
          class="button small quiet"
          aria-pressed={quiet.value}
          onClick={() => {
            quiet.value = !quiet.value;
          }}
        >
          Mute all
        </button>
      </div>
      {open && <Lines talk={talk} you={connection.you.value} />}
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
      {open && (connection.you.value ? <Composer send={send} /> : <Introduction connection={connection} />)}
      {!open && !room.public && <p class="muted small">The host has not opened the chat to spectators.</p>}
    </section>
  );
}

/** It is not given the room, so that a race's progress doesn't render every line again. */
function Lines({ talk, you }: { talk: Talk; you: string }) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lines = talk.lines.value;
  useLayoutEffect(() => {
    talk.unread.value = false;
    // The next frame, as a dialog has no layout yet when its content mounts.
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
        <p class="muted">{quiet.value ? 'Chat and reactions are muted.' : 'Nobody has said anything yet.'}</p>
      )}
      {lines.map(({ key, from, text }) => (
        <p key={key}>
          {from.id !== you && (
            <button
              type="button"
              class="chat-mute"
              aria-label={`Mute ${from.name}`}
              onClick={() => talk.mute(...talk.muted.value, from.id)}
            >
              Mute
            </button>
          )}
          <b>
            <bdi>{from.name}</bdi>
          </b>{' '}
          {from.spectator && <span class="badge">spectator</span>} <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

/** A spectator needs a name to speak, and a new socket to be known by it. */
function Introduction({ connection }: Pick<Visit, 'connection'>) {
  const suggested = useLoad(serverInfo).value?.suggestedName ?? '';
  const [busy, run] = useAction();
  const introduce = (name: string) => run(() => ensureGuest(name).then(() => connection.reconnect()));
  return <NameForm name={suggested} action="Join the chat" busy={busy} onSubmit={introduce} />;
}

function Composer({ send }: Pick<Visit, 'send'>) {
  const [text, setText] = useState('');
  const say = (event: Event) => {
    event.preventDefault();
    if (text.trim() && send({ type: 'say', text })) setText('');
  };
  return (
    <form class="input-row" onSubmit={say}>
      <input
        aria-label="Message"
        placeholder="Say something"
        autoComplete="off"
        enterKeyHint="send"
        maxLength={longestLine}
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
export function Reactions({ talk }: { talk: Talk }) {
  return (
    <div class="reactions">
      {talk.reactions.value.map(({ key, emoji, from }) => (
        <p key={key}>
          <span>{emoji}</span> <bdi>{from.name}</bdi>
        </p>
      ))}
    </div>
  );
}
