import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import { DECISIONS, DISCARD_REASONS, REASONS, TOPICS } from '#libs/contracts';
import type { ConsumerObserver, TopicLag } from '#libs/messaging';

const REQUEST_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];
const WORK_SECONDS = exponentialBuckets(0.01, 4, 10);
// The last bound is 1, or a quantile could never be above 0.9.
const RISKS = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
const EACH_TOPIC = Object.values(TOPICS).map(({ name }) => ({ topic: name }));

/** Every label has a closed set of values: none names a tenant, a user, a device or a raw path. */
export class Metrics {
  readonly registry = new Registry();

  readonly requestDuration = this.histogram(
    'http_request_duration_seconds',
    'Time to answer an API request.',
    REQUEST_SECONDS,
    ['method', 'route', 'status'],
  );
  readonly messages = this.counter('messages_consumed_total', 'Messages handled and committed.', EACH_TOPIC);
  readonly batchDuration = this.histogram('batch_duration_seconds', 'Time to handle a batch.', WORK_SECONDS, ['topic']);
  readonly retries = this.counter('batch_retries_total', 'Batches that failed and will be tried again.', EACH_TOPIC);
  readonly deadLetters = this.counter('dead_letters_total', 'Invalid messages set aside.', EACH_TOPIC);
  readonly lostOffsets = this.counter('lost_offsets_total', 'Messages that retention deleted unread.', EACH_TOPIC);
  readonly captures = this.counter(
    'captures_total',
    'Captures counted, as usable or by why they were discarded.',
    ['usable', ...DISCARD_REASONS].map((outcome) => ({ outcome })),
  );
  readonly labels = this.counter(
    'refactored_labels_total',
    'Untrusted captures that label refactoring judged.',
    ['accepted', 'set-aside'].map((verdict) => ({ verdict })),
  );
  // Not `job`, which is Prometheus's own label.
  readonly jobDuration = this.histogram(
    'training_duration_seconds',
    'Time from handing a task to the worker threads until it is done.',
    WORK_SECONDS,
    ['task'],
  );
  readonly jobFailures = this.counter(
    'training_failures_total',
    'Worker tasks that threw or crashed.',
    ['labels', 'profile', 'population'].map((task) => ({ task })),
  );
  readonly captureToModel = this.histogram(
    'capture_to_model_seconds',
    'Time from storing the capture that made training due to publishing the model.',
    WORK_SECONDS,
    [],
  );
  readonly populationFits = this.counter(
    'population_fits_total',
    'Population fits, by what became of them.',
    ['published', 'worse', 'withdrawn', 'overtaken'].map((outcome) => ({ outcome })),
  );
  readonly cacheLookups = this.counter(
    'cache_lookups_total',
    'Look-ups in the model caches.',
    ['profile', 'population', 'training-population'].flatMap((cache) =>
      ['hit', 'miss'].map((result) => ({ cache, result })),
    ),
  );
  readonly answers = this.counter(
    'answers_total',
    'Risk answers, by decision and first reason.',
    DECISIONS.flatMap((decision) =>
      (decision === 'inconclusive' ? REASONS : ['none']).map((reason) => ({ decision, reason })),
    ),
  );
  readonly risk = this.histogram('risk', 'Risk of conclusive answers.', RISKS, ['recipe']);
  readonly feedback = this.counter(
    'feedback_total',
    'Feedback on answers.',
    DECISIONS.flatMap((decision) => ['true', 'false'].map((was_owner) => ({ decision, was_owner }))),
  );
  readonly droppedEvents = this.counter(
    'dropped_score_events_total',
    'Answers missing from per-user metrics because the log was down.',
    [{}],
  );

  readonly consumerObserver: ConsumerObserver = {
    batchHandled: (topic, count, seconds) => {
      this.messages.inc({ topic }, count);
      this.batchDuration.observe({ topic }, seconds);
    },
    retried: (topic) => this.retries.inc({ topic }),
    deadLettered: (topic, count) => this.deadLetters.inc({ topic }, count),
    offsetsLost: (topic, count) => this.lostOffsets.inc({ topic }, count),
  };

  private readonly lagMessages = this.gauge('consumer_lag_messages', 'Messages not yet committed.', ['topic']);
  private readonly lagAge = this.gauge('consumer_lag_seconds', 'Age of the oldest message not yet committed.', [
    'topic',
  ]);

  constructor() {
    collectDefaultMetrics({ register: this.registry });
    // These are gauges named like counters, and only the sums of other series.
    for (const kind of ['handles', 'requests', 'resources'])
      this.registry.removeSingleMetric(`nodejs_active_${kind}_total`);
  }

  setLag(lags: TopicLag[]): void {
    this.lagMessages.reset();
    this.lagAge.reset();
    for (const { topic, messages, oldestAgeSeconds } of lags) {
      this.lagMessages.set({ topic }, messages);
      this.lagAge.set({ topic }, oldestAgeSeconds);
    }
  }

  /** Each series starts at zero, since `rate` does not see the event that creates one. */
  private counter<Label extends string>(name: string, help: string, series: Record<Label, string>[]): Counter<Label> {
    const labelNames = Object.keys(series[0]) as Label[];
    const counter = new Counter({ name: `motionauth_${name}`, help, labelNames, registers: [this.registry] });
    for (const labels of series) counter.inc(labels, 0);
    return counter;
  }

  private gauge<Label extends string>(name: string, help: string, labelNames: Label[]): Gauge<Label> {
    return new Gauge({ name: `motionauth_${name}`, help, labelNames, registers: [this.registry] });
  }

  private histogram<Label extends string>(
    name: string,
    help: string,
    buckets: number[],
    labelNames: Label[],
  ): Histogram<Label> {
    return new Histogram({ name: `motionauth_${name}`, help, buckets, labelNames, registers: [this.registry] });
  }
}
