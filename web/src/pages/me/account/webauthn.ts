// The oldest browsers that we serve lack PublicKeyCredential's JSON helpers, so bytes are converted here.
import { call } from '../../../net/http';
import type { NewPasskey, PasskeyChallenge, PasskeyProof } from '../../../protocol';

export const toBytes = (text: string) =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));

export const toText = (bytes: ArrayBuffer) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

/** Whether a passkey can belong to a host: it takes a domain name or localhost, and no IP address. */
export const canOwnPasskeys = (hostname: string) => hostname === 'localhost' || /\.[^.]*[a-z][^.]*$/.test(hostname);

export const passkeysWork = () =>
  isSecureContext && 'PublicKeyCredential' in window && canOwnPasskeys(location.hostname);

/** Waits for the browser's own prompt, and puts its refusals in plain words. It won't say why one was not allowed. */
async function prompted(asking: Promise<Credential | null>, notAllowed: string): Promise<PublicKeyCredential> {
  const credential = await asking.catch((error: unknown) => {
    const name = error instanceof Error ? error.name : '';
    if (name === 'InvalidStateError') throw new Error('This device has a passkey of yours already.');
    if (name === 'NotAllowedError' || name === 'AbortError') return null;
    throw new Error('Passkeys don’t work in this browser. A recovery code does.');
  });
  if (!credential) throw new Error(notAllowed);
  return credential as PublicKeyCredential;
}

/** Has the browser make a passkey that can later be found without a name. */
export async function makePasskey(name: string): Promise<NewPasskey> {
  const asked = await call<PasskeyChallenge>('POST', '/api/me/passkeys/challenges');
  const publicKey: PublicKeyCredentialCreationOptions = {
    challenge: toBytes(asked.challenge),
    timeout: asked.timeoutMs,
    rp: { id: asked.site, name: 'Fortyrace' },
    user: { id: toBytes(asked.user ?? ''), name, displayName: name },
    pubKeyCredParams: (asked.algorithms ?? []).map((alg) => ({ type: 'public-key', alg })),
    excludeCredentials: (asked.exclude ?? []).map((id) => ({ type: 'public-key', id: toBytes(id) })),
    authenticatorSelection: { residentKey: 'required', requireResidentKey: true, userVerification: 'preferred' },
  };
  const { rawId, response } = await prompted(navigator.credentials.create({ publicKey }), 'No passkey was made.');
  const { clientDataJSON, attestationObject } = response as AuthenticatorAttestationResponse;
  return { credential: toText(rawId), clientData: toText(clientDataJSON), attestation: toText(attestationObject) };
}

/** Has the browser sign a challenge with whichever passkey the player picks. */
export async function provePasskey(): Promise<PasskeyProof> {
  const { challenge, site, timeoutMs } = await call<PasskeyChallenge>('POST', '/api/passkeys/challenges');
  const { rawId, response } = await prompted(
    navigator.credentials.get({
      publicKey: { challenge: toBytes(challenge), rpId: site, timeout: timeoutMs, userVerification: 'preferred' },
    }),
    'No passkey was used. Try again, or enter your recovery code.',
  );
  const { clientDataJSON, authenticatorData, signature, userHandle } = response as AuthenticatorAssertionResponse;
  return {
    credential: toText(rawId),
    clientData: toText(clientDataJSON),
    authenticatorData: toText(authenticatorData),
    signature: toText(signature),
    user: userHandle ? toText(userHandle) : '',
  };
}
