import { FALSE_ACCEPT_TARGETS } from '#libs/recipes';
import { operatingPoints } from '../curves.js';
import type { Findings } from '../findings.js';
import { isStill } from '../sweeps.js';
import * as tables from '../tables.js';
import { percent } from '../tables.js';
import type { Evaluation } from '../trials.js';
import { COLOURS } from './draw.js';
import { peoplePlot, sweepPlot } from './error-plots.js';
import { html, type Html } from './html.js';
import { modesPlot } from './modes-plot.js';
import { legend, pair, section, table, tile, wide } from './parts.js';
import { detPlot, distributionPlot, rocPlot } from './score-plots.js';

type Section = (findings: Findings, evaluation: Evaluation) => Html | undefined;

function errorLegend({ strictness }: Findings): Html {
  return legend(
    [COLOURS.ink, 'EER'],
    [COLOURS.stranger, `FAR at ${strictness} (target dashed)`],
    [COLOURS.owner, `FRR at ${strictness}`],
  );
}

const headline: Section = ({ rates, strictness, equalErrorInterval: [low, high], areaUnderCurve }) => {
  const target = percent(FALSE_ACCEPT_TARGETS[strictness]);
  const tiles = [
    tile('Equal error rate', percent(rates.equalErrorRate), `95% interval ${percent(low)} to ${percent(high)}`),
    tile('Area under the ROC', areaUnderCurve.toFixed(3), '0.5 is chance'),
    tile('Strangers accepted', percent(rates.falseAccepts[strictness]), `at ${strictness}, target ${target}`),
    tile('Owners refused', percent(rates.falseRejects[strictness]), `at ${strictness}`),
  ];
  const method = `Half of the people fit everything that is shared, the other half are tested, and then they swap, so no
    model has seen the strangers who try it. These figures are from one capture: ${tables.whole(rates.ownerTrials)} trials
    by owners and ${tables.whole(rates.strangerTrials)} by strangers. The equal error rate (EER) is at one threshold
    for everybody, and its interval comes from resampling people.`;
  return html`<div class="tiles">${tiles}</div>
    <p>${method}</p>`;
};

const decisions: Section = (findings) =>
  section(
    'Decisions',
    `Each model set its thresholds when it was trained, before the test. FAR is the share of strangers accepted, and FRR
    the share of owners refused. Precision and F1 depend on how many of the trials are strangers'.`,
    pair(table(tables.strictnessTable(findings)), table(tables.classTable(findings))),
  );

const curves: Section = (findings, { trials }) => {
  const points = operatingPoints(trials);
  return section(
    'ROC and DET curves',
    'The same trade-off twice. The DET curve, second, stretches the low error rates, and crosses its diagonal at the EER.',
    legend(
      [COLOURS.owner, 'One threshold for everybody'],
      [COLOURS.stranger, 'Strict, balanced and lenient, left to right'],
    ),
    pair(rocPlot(points, findings), detPlot(points, findings)),
  );
};

const distributions: Section = (_, { trials }) =>
  section(
    'Score distributions',
    'Errors come from where the two overlap.',
    legend([COLOURS.owner, 'Owners'], [COLOURS.stranger, 'Strangers']),
    wide(distributionPlot(trials)),
  );

const people: Section = (findings) =>
  section(
    'Person by person',
    "Each person's model, best first. A person's EER is at a threshold of their own, so it tends to be below the headline.",
    errorLegend(findings),
    wide(peoplePlot(findings)),
  );

const sweeps: Section = (findings) => {
  const { rates, enrolment, largestEnrolment, fused } = findings;
  return pair(
    enrolment.length > 0 &&
      section(
        'Enrolment size',
        'Owners enrolled again from fewer, evenly spaced captures. Zhu et al. found little gain beyond about 140.',
        errorLegend(findings),
        sweepPlot([...enrolment, { ...rates, captures: largestEnrolment }], 'Captures enrolled', findings),
        table(tables.enrolmentTable(findings)),
      ),
    fused.length > 0 &&
      section(
        'Captures fused',
        "One answer from several of a person's neighbouring captures, at the thresholds for that number.",
        errorLegend(findings),
        sweepPlot([{ ...rates, captures: 1 }, ...fused], 'Captures in one answer', findings),
        table(tables.fusedTable(findings)),
      ),
  );
};

const motion: Section = (findings) =>
  section(
    'Moving against still',
    'A probe is still when its acceleration stays within 1 m/s² of its mean, root-mean-square.',
    table(tables.motionTable(findings)),
  );

const imitation: Section = (findings) =>
  findings.imitation &&
  section(
    'Imitation',
    "Strangers' captures are turned and shifted to the owner's usual gravity vector, as if they copied the grip.",
    table(tables.imitationTable(findings.imitation, findings)),
  );

const lentPhone: Section = ({ lentPhone: lent, strictness }) =>
  lent &&
  section(
    'Lent phone',
    `About half of the enrolment is untrusted, and a fifth of that is one borrower's. ${tables.describeLentKept(lent)}`,
    table(tables.lentPhoneTable(lent, strictness)),
  );

const stolenPhone: Section = ({ stolenPhone: stolen, strictness }) =>
  stolen &&
  section(
    'Stolen phone',
    `Only a thief uploads, unverified, and the profile retrains. ${tables.describeStolenKept(stolen)}`,
    table(tables.stolenPhoneTable(stolen, strictness)),
  );

const modes: Section = (_, { owners: [{ id, enrol }], context }) => {
  const moving = enrol.filter(({ signal }) => !isStill(signal));
  const { recording, capture, signal } = moving.at(moving.length >> 1) ?? enrol[0];
  return section(
    "One capture's VMD modes",
    `Capture ${capture} of ${id}'s recording ${recording}, split by variational mode decomposition. A mode with a high
    permutation entropy is mostly noise.`,
    wide(modesPlot(signal, context.kind)),
  );
};

export const SECTIONS = [
  headline,
  decisions,
  curves,
  distributions,
  people,
  sweeps,
  motion,
  imitation,
  lentPhone,
  stolenPhone,
  modes,
];
