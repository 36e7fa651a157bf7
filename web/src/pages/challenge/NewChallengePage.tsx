import { useState } from 'preact/hooks';
import { ensureGuest, guest } from '../../net/guest';
import { serverInfo } from '../../net/http';
import { MaxChallengeDeals, Variants } from '../../protocol';
import { USUAL_VARIANT, variantOf } from '../../rules/variant';
import { Select, Switch } from '../../ui/fields';
import { GameField } from '../../ui/GameField';
import { address, navigate, useTitle } from '../../ui/navigate';
import { preferences } from '../../ui/preferences';
import { useAction } from '../../ui/useAction';
import { useLoad } from '../../ui/useLoad';
import { createChallenge } from './api';
import { ClosingField, closingAt } from './ClosingField';
import './challenge.css';

const upTo = (most: number) => Array.from({ length: most }, (_, i) => i + 1);

/** The form, which an address can begin with a `variant`, a number of `deals` and a `group`. */
export function NewChallengePage() {
  const query = address.peek().searchParams;
  const group = query.get('group') ?? undefined;
  const asked = query.get('variant') ?? variantOf(preferences.peek().rules ?? USUAL_VARIANT.rules).id;
  const [variant, setVariant] = useState((Variants.find(({ id }) => id === asked) ?? USUAL_VARIANT).id);
  const [deals, setDeals] = useState(
    upTo(MaxChallengeDeals).find((n) => n === Number(query.get('deals'))) ?? (group ? 5 : 1),
  );
  const [best, setBest] = useState(MaxChallengeDeals);
  const [closing, setClosing] = useState({ hours: group ? 168 : 72, typed: '' });
  const [membersOnly, setMembersOnly] = useState(true);
  const [typedName, setTypedName] = useState('');
  const [busy, run] = useAction();
  const suggested = useLoad(serverInfo).value?.suggestedName;
  const title = deals === 1 && !group ? 'Challenge a friend' : 'Make a challenge';
  useTitle(title);
  const ownName = guest.value?.name ?? (typedName.trim() || suggested);
  const usualName = group
    ? 'Club challenge'
    : ownName && ownName.length <= 40
      ? `${ownName}’s challenge`
      : 'A challenge';
  const counted = Math.min(best, deals);
  const create = async (typed: string) => {
    await ensureGuest(ownName);
    const { id } = await createChallenge({
      name: typed.trim() || usualName,
      variant,
      deals,
      best: counted,
      closesAt: closingAt(closing, Date.now()),
      group,
      membersOnly: !!group && membersOnly,
    });
    navigate(`/c/${id}`, { replace: true });
  };
  return (
    <form
      class="panel stack"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = String(new FormData(event.currentTarget).get('title'));
        run(() => create(typed));
      }}
    >
      <h1>{title}</h1>
      <p class="muted">
        Everyone plays the same {deals > 1 ? 'deals' : 'deal'}, once, whenever they are free. You get a link to send.
      </p>
      {guest.value === null && (
        <label class="field">
          <span>Your name</span>
          <input
            autoComplete="nickname"
            placeholder={suggested}
            onInput={(event) => setTypedName(event.currentTarget.value)}
          />
        </label>
      )}
      <label class="field">
        <span>Name of the challenge</span>
        <input name="title" autoComplete="off" placeholder={usualName} />
      </label>
      <GameField label="Game" value={variant} onChange={setVariant} />
      <div class="fields challenge-fields">
        <Select label="Deals" value={deals} options={upTo(MaxChallengeDeals)} name={String} onChange={setDeals} />
        {deals > 1 && (
          <Select
            label="Deals that count"
            value={counted}
            options={upTo(deals).reverse()}
            name={(n) => (n === deals ? 'All' : `The best ${n}`)}
            onChange={(n) => setBest(n === deals ? MaxChallengeDeals : n)}
          />
        )}
        <ClosingField
          label="Closes"
          from={Date.now()}
          phrase={(length) => `In ${length}`}
          value={closing}
          onChange={setClosing}
        />
      </div>
      {group && <Switch label="For members only" on={membersOnly} onChange={setMembersOnly} />}
      <button type="submit" class="button large primary" disabled={busy}>
        Make the challenge
      </button>
      {guest.value && (
        <a class="small centred" href="/c">
          Your challenges
        </a>
      )}
    </form>
  );
}
