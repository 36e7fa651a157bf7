import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import './dialog.css';

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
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
      onPointerDown={(event) => event.target === dialog.current && onClose()}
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
