import { call } from '../../net/http';
import type { Night } from '../../protocol';

export const nightPath = (code: string) => `/api/nights/${encodeURIComponent(code)}`;
export const getNight = (code: string) => call<Night>('GET', nightPath(code));
