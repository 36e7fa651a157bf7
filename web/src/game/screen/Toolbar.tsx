import { Dialog } from '../../ui/Dialog';
import { Icon } from '../../ui/Icon';
import { actionsOf, type Controls, perform } from './actions';

export function Toolbar({ controls }: { controls: Controls }) {
  const actions = actionsOf(controls).filter(({ place }) => place !== 'menu');
  return (
    <nav class="play-tools" aria-label="Game">
      {actions.map((action) => (
        <button
          key={action.icon}
          type="button"
          data-place={action.place}
          aria-label={action.label}
          aria-disabled={action.refusal !== undefined}
          title={action.refusal ?? (action.key && `${action.label} (${action.key.toUpperCase()})`)}
          onClick={() => perform(action)}
        >
          <Icon name={action.icon} />
          <span class="long">{action.label}</span>
          <span class="short">{action.short ?? action.label}</span>
        </button>
      ))}
    </nav>
  );
}

/** Everything for which a phone's toolbar has no room. */
export function Menu({ controls }: { controls: Controls }) {
  const actions = actionsOf(controls).filter(({ place }) => place !== 'bar');
  return (
    <Dialog title="More" onClose={() => controls.open(undefined)}>
      <div class="play-menu">
        {actions.map((action) => (
          <button
            key={action.icon}
            type="button"
            class="button quiet"
            aria-disabled={action.refusal !== undefined}
            onClick={() => {
              controls.open(undefined);
              perform(action);
            }}
          >
            <Icon name={action.icon} />
            {action.label}
          </button>
        ))}
        <a class="button quiet" href="/me">
          <Icon name="statistics" />
          Your statistics
        </a>
        <a class="button quiet" href="/">
          <Icon name="home" />
          Home page
        </a>
      </div>
    </Dialog>
  );
}
