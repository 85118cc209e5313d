import type { Capture, Decision, Status } from '#libs/sdk';

export interface Verdict {
  risk: number | null;
  decision: Decision;
  reasons: string[];
}

interface Calls {
  key: [body: object, answer: { signingKey: string }];
  status: [body: object, answer: Status];
  enrol: [body: Capture, answer: object];
  token: [body: { scope: string }, answer: { token: string }];
  redeem: [body: { scoreId: string }, answer: Verdict];
  erase: [body: object, answer: object];
}

export type Backend = <Name extends keyof Calls>(name: Name, body?: Calls[Name][0]) => Promise<Calls[Name][1]>;

export function backendFor(visitor: string): Backend {
  return async (name, body) => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body ?? {}),
    };
    const response = await fetch(`backend/${visitor}/${name}`, request).catch(() => {
      throw new Error('The computer that runs the trial cannot be reached.');
    });
    const answer = (await response.json()) as { message: string };
    if (!response.ok) throw new Error(answer.message);
    return answer;
  };
}
