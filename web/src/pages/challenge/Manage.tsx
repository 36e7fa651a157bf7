import { useState } from 'preact/hooks';
import { Confirm, Dialog } from '../../ui/Dialog';
import { Select } from '../../ui/fields';
import { dateTime } from '../../ui/format';
import { toast } from '../../ui/toast';
import { useAction } from '../../ui/useAction';
import { removeEntry, setClosing } from './api';
import { ClosingField, closingAt } from './ClosingField';
import type { Shown } from './useChallenge';
import { isOpen } from './words';

interface Props {
  challenge: Shown;
  reload: () => void;
}

/** What whoever runs a challenge can do to it. */
export function Manage({ challenge, reload }: Props) {
  const [asking, ask] = useState<'extend' | 'close' | 'remove'>();
  const [busy, run] = useAction();
  const open = isOpen(challenge);
  if (!open && challenge.table.length === 0) return null;
  const onClose = () => ask(undefined);
  const change = (request: () => Promise<string>) =>
    run(async () => {
      toast(await request().finally(reload));
      onClose();
    });
  const button = (what: typeof asking, text: string) => (
    <button type="button" class="button small" disabled={busy} onClick={() => ask(what)}>
      {text}
    </button>
  );
  const close = () => change(() => setClosing(challenge.id, { now: true }).then(() => 'The challenge is closed.'));
  return (
    <section class="panel stack">
      <h2>You run this challenge</h2>
      <div class="row fill">
        {open && button('extend', 'Extend')}
        {open && button('close', 'Close now')}
        {challenge.table.length > 0 && button('remove', 'Remove an entry')}
      </div>
      {asking === 'extend' && <Extend challenge={challenge} change={change} onClose={onClose} />}
      {asking === 'remove' && <Remove challenge={challenge} change={change} onClose={onClose} />}
      {asking === 'close' && (
        <Confirm title="Close the challenge now?" action="Close it" onConfirm={close} onClose={onClose}>
          Nobody can begin a deal after this, and it can’t be opened again. Attempts that are under way still count.
        </Confirm>
      )}
    </section>
  );
}

interface DialogProps {
  challenge: Shown;
  /** Makes a request, which gives the words to show if it succeeds. */
  change: (request: () => Promise<string>) => void;
  onClose: () => void;
}

function Extend({ challenge: { id, closesAt }, change, onClose }: DialogProps) {
  const [choice, setChoice] = useState({ hours: 24, typed: '' });
  const extend = async () => {
    const extended = await setClosing(id, { closesAt: closingAt(choice, closesAt) });
    return `It now closes on ${dateTime(extended.closesAt)}.`;
  };
  return (
    <Dialog title="Extend the challenge" onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          change(extend);
        }}
      >
        <p>It closes on {dateTime(closesAt)}.</p>
        <ClosingField
          label="Close it"
          from={closesAt}
          phrase={(length) => `${length} later`}
          value={choice}
          onChange={setChoice}
        />
        <div class="actions">
          <button type="submit" class="button primary">
            Extend it
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function Remove({ challenge: { id, table, entrants }, change, onClose }: DialogProps) {
  const [player, setPlayer] = useState('');
  const labelOf = (chosen: string) => table.find((row) => row.player === chosen)?.label;
  const remove = () => change(() => removeEntry(id, player).then(() => `${labelOf(player)}’s entry is removed.`));
  return (
    <Dialog title="Remove an entry" onClose={onClose}>
      <Select
        label={table.length < entrants ? 'Player, from this page of the table' : 'Player'}
        value={player}
        options={['', ...table.map((row) => row.player)]}
        name={(each) => labelOf(each) ?? 'Choose…'}
        onChange={setPlayer}
      />
      <p>
        Their results go, everyone’s points are worked out again, and they can play no more of it. This can’t be undone.
      </p>
      <div class="actions">
        <button type="button" class="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="button danger" disabled={!labelOf(player)} onClick={remove}>
          Remove
        </button>
      </div>
    </Dialog>
  );
}
