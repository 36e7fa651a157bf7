import { useEffect, useState } from 'preact/hooks';
import type { Choices } from '../../protocol';
import type { RoomContext } from './context';
import { MoreSettings } from './MoreSettings';
import type { SettingsForm } from './Settings';
import { Ways } from './Ways';

/** The room's settings, for the host of a private room: the ways to play, with the details behind them. */
export function SettingsEditor({ context, form }: { context: RoomContext; form: SettingsForm }) {
  const { room, connection } = context;
  const [refusals, setRefusals] = useState(0);
  const resetFields = () => setRefusals((n) => n + 1);
  useEffect(() => connection.on((event) => event.type === 'error' && resetFields()), [connection]);
  const set = (choices: Choices) => context.send({ type: 'configure', ...choices }) || resetFields();
  return (
    <section class="panel stack" aria-label="Settings">
      <h2>How to race</h2>
      <form ref={form} class="stack" noValidate onSubmit={(event) => event.preventDefault()}>
        <Ways room={room} onChoose={set} />
        <details class="fold more-settings">
          <summary>More settings</summary>
          <MoreSettings context={context} refusals={refusals} set={set} />
        </details>
      </form>
    </section>
  );
}
