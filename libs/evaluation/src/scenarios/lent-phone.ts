import type { Example, Strictness } from '#libs/recipes';
import { eachOwner, type Owner } from '../protocol.js';
import { acceptance, errorRates, perStrictness, type ErrorRates } from '../rates.js';
import { tryEveryone, type Evaluation, type Trial } from '../trials.js';
import { refactor, retrain, type Uploads } from './retrain.js';

const LENT_SHARE = 0.2;
const RUN_LENGTH = 10;

export interface LentPhoneArm {
  /** The share of the borrower's probes that pass as the owner. */
  borrowerAccepted: Record<Strictness, number>;
  rates: ErrorRates;
}

export interface LentPhone {
  /** `clean` is the same enrolment with nothing replaced. `unfiltered` takes every untrusted capture for the owner's. */
  clean: { unfiltered: LentPhoneArm; refactored: LentPhoneArm };
  lent: { unfiltered: LentPhoneArm; refactored: LentPhoneArm };
  /** The shares of the lent enrolments' untrusted captures that label refactoring keeps. */
  kept: { owners: number; borrowers: number };
}

/** Every other recording is untrusted, so that no untrusted capture overlaps a trusted one. A lone recording is halved. */
export function splitByTrust(captures: Example[]): Uploads {
  const sittings = [...new Set(captures.map(({ sitting }) => sitting))];
  const isTrusted = ({ sitting }: Example, i: number): boolean =>
    sittings.length > 1 ? sittings.indexOf(sitting) % 2 === 0 : i < captures.length / 2;
  return { trusted: captures.filter(isTrusted), untrusted: captures.filter((capture, i) => !isTrusted(capture, i)) };
}

/** Replaces a fifth of the captures with runs of the borrower's. The phone changes hands within the owner's sittings. */
export function lend(captures: Example[], borrowed: Example[]): Example[] {
  const count = Math.min(Math.round(LENT_SHARE * captures.length), borrowed.length);
  const runs = Math.ceil(count / RUN_LENGTH);
  const lent = [...captures];
  for (let i = 0; i < count; i++) {
    const spread = (Math.floor((i * runs) / count) + 0.5) / runs;
    const place = (length: number): number => i + Math.floor(spread * (length - count));
    const at = place(captures.length);
    lent[at] = { ...borrowed[place(borrowed.length)], sitting: captures[at].sitting };
  }
  return lent;
}

/** Each owner lends the phone, during enrolment, to the next tested person, who later tries it again. */
export async function lentPhone(evaluation: Evaluation): Promise<LentPhone> {
  const borrowerOf = new Map(evaluation.owners.map(({ id, strangers }) => [id, strangers[0].id]));
  const tally = { owners: { kept: 0, seen: 0 }, borrowers: { kept: 0, seen: 0 } };

  const arm = async (stage: string, choose: (owner: Owner, uploads: Uploads) => Example[]): Promise<LentPhoneArm> => {
    const perOwner = await eachOwner(evaluation, `Lent phone, ${stage}`, evaluation.owners, async (owner) => {
      const uploads = splitByTrust(owner.enrol);
      return tryEveryone(evaluation, await retrain(evaluation, owner, uploads.trusted, choose(owner, uploads)));
    });
    const trials: Trial[] = perOwner.flat();
    const borrowers = trials.filter(({ owner, person }) => borrowerOf.get(owner) === person);
    return { borrowerAccepted: perStrictness((level) => acceptance(borrowers, level)), rates: errorRates(trials) };
  };

  const refactorLent = (owner: Owner, { trusted, untrusted }: Uploads): Example[] => {
    const lent = lend(untrusted, owner.strangers[0].enrol);
    const accepted = refactor(evaluation, owner, { trusted, untrusted: lent });
    lent.forEach((capture, i) => {
      const whose = capture === untrusted[i] ? tally.owners : tally.borrowers;
      whose.seen++;
      if (accepted.includes(capture)) whose.kept++;
    });
    return accepted;
  };

  return {
    clean: {
      unfiltered: await arm('1 of 4', (_, { untrusted }) => untrusted),
      refactored: await arm('2 of 4', (owner, uploads) => refactor(evaluation, owner, uploads)),
    },
    lent: {
      unfiltered: await arm('3 of 4', ({ strangers }, { untrusted }) => lend(untrusted, strangers[0].enrol)),
      refactored: await arm('4 of 4', refactorLent),
    },
    kept: { owners: tally.owners.kept / tally.owners.seen, borrowers: tally.borrowers.kept / tally.borrowers.seen },
  };
}
