import {
  cleanCaptureSchema,
  issuedScoreSchema,
  populationRequestSchema,
  publishedModelSchema,
  rawCaptureSchema,
  rolloutStepSchema,
  trainingRequestSchema,
} from './messages.js';
import type { Topic } from './topic.js';

const topic = <Message>(definition: Topic<Message>): Topic<Message> => definition;

export const TOPICS = {
  rawCaptures: topic({
    name: 'captures.raw',
    group: 'denoise',
    maxBatch: 200,
    format: 1,
    schema: rawCaptureSchema,
    keyOf: ({ profile }) => profile,
  }),
  cleanCaptures: topic({
    name: 'captures.clean',
    group: 'label-refactoring',
    maxBatch: 200,
    format: 1,
    schema: cleanCaptureSchema,
    keyOf: ({ profile }) => profile,
  }),
  trainingRequested: topic({
    name: 'training.requested',
    group: 'training',
    maxBatch: 4,
    format: 1,
    schema: trainingRequestSchema,
    keyOf: ({ profile }) => profile,
  }),
  populationRequested: topic({
    name: 'population.requested',
    group: 'training-population',
    maxBatch: 1,
    format: 1,
    schema: populationRequestSchema,
    keyOf: ({ population }) => population,
  }),
  populationRollout: topic({
    name: 'population.rollout',
    group: 'training-rollout',
    maxBatch: 1,
    format: 1,
    schema: rolloutStepSchema,
    keyOf: ({ population, shard }) => `${population}/${shard}`,
  }),
  modelsPublished: topic({
    name: 'models.published',
    maxBatch: 200,
    format: 1,
    schema: publishedModelSchema,
    keyOf: ({ profile }) => profile,
  }),
  scoresIssued: topic({
    name: 'scores.issued',
    group: 'training-metrics',
    maxBatch: 100,
    format: 1,
    schema: issuedScoreSchema,
    keyOf: ({ profile }) => profile,
  }),
};
