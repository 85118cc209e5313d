import { deviceMotion, type MotionSource } from '#libs/sdk';
import { plotted } from './plot.js';
import { SimulatedPhone } from './simulated-phone.js';
import * as view from './view.js';
import { Visit } from './visit.js';

/** Nobody need watch a simulated person enrol in real time. */
const FAST_FORWARD = 15;

/** The same after a reload, which therefore keeps the enrolment. */
function visitorOn(phone: 'real' | 'simulated'): string {
  const visitor = sessionStorage.getItem(phone) ?? `visitor-${crypto.randomUUID()}`;
  sessionStorage.setItem(phone, visitor);
  return visitor;
}

async function eraseAndRestart(visit: Visit): Promise<void> {
  await visit.erase();
  sessionStorage.clear();
  location.reload();
}

async function run(visitor: string, source: MotionSource, onEnrolled?: () => void): Promise<void> {
  const visit = new Visit(visitor, plotted(source, view.element('signal') as HTMLCanvasElement));
  if (!(await visit.begin())) {
    throw new Error(
      'The browser did not allow motion sensors. Close this tab and open the link again to be asked anew.',
    );
  }
  view.element('erase').onclick = () => eraseAndRestart(visit).catch(view.showError);
  view.showNotice();
  view.showStep('enrolling');
  await visit.enrol();
  onEnrolled?.();
  view.showWaiting();
  view.showStep('scoring');
  await visit.keepScoring();
}

view.element('use-sensors').onclick = () => {
  // Nobody touches the screen while enrolling, and it would go dark. Not every browser can prevent that.
  if ('wakeLock' in navigator) navigator.wakeLock.request().catch(() => undefined);
  run(visitorOn('real'), deviceMotion()).catch(view.showError);
};

view.element('use-simulator').onclick = () => {
  const phone = new SimulatedPhone();
  phone.speed = FAST_FORWARD;
  view.checkbox('friend').onchange = () => (phone.isLent = view.checkbox('friend').checked);
  view.showSimulated();
  run(visitorOn('simulated'), phone, () => (phone.speed = 1)).catch(view.showError);
};
