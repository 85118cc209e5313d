export { sharedLabel, triTrain } from './tri-training.js';
