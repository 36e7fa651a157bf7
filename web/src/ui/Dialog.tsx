import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import './dialog.css';

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** The dialog itself is the target of a press on its backdrop, but also of one on its scrollbar or border. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: PointerEvent): boolean {
  if (target !== currentTarget || !(target instanceof Element)) return false;
  const { left, top, right, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** A modal that is open while it is mounted. Escape, the cross and a press outside all call onClose. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => isOnBackdrop(event) && onClose()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        <button type="button" class="button quiet" aria-label="Close" onClick={onClose}>
          ✕
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

interface ConfirmProps extends Omit<Props, 'wide'> {
  action: string;
  onConfirm: () => void;
}

/** Asks before something that can't be taken back. It calls onClose after either answer. */
export function Confirm({ action, onConfirm, children, ...dialog }: ConfirmProps) {
  const confirm = () => {
    onConfirm();
    dialog.onClose();
  };
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <div class="actions">
        <button type="button" class="button" onClick={dialog.onClose}>
          Cancel
        </button>
        <button type="button" class="button primary" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
