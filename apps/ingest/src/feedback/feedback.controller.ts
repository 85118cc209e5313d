import { Body, Post } from '@nestjs/common';
import { feedbackSchema, type Feedback } from '#libs/contracts';
import { Authenticated, Endpoint, ProfileController, type ProfileCaller } from '#libs/runtime';
import { FeedbackService } from './feedback.service.js';

@ProfileController('Scoring')
export class FeedbackController {
  constructor(private readonly feedback: FeedbackService) {}

  @Post('feedback')
  @Endpoint({ summary: 'Say whether a scored capture was the owner', scope: 'feedback', status: 204 })
  give(@Authenticated() caller: ProfileCaller, @Body({ schema: feedbackSchema }) feedback: Feedback): Promise<void> {
    return this.feedback.apply(caller, feedback);
  }
}
