import { messaging, type SBSubscription } from '../../generated/messaging.ts';
import { bool, resource, segment, wire } from '../../kit/index.ts';
import { seconds } from './duration.ts';
import { everyEntity, inNamespace, receiving } from './entity-options.ts';
import { predictEntity, RECEIVING_DEFAULTS } from './entity-prediction.ts';

const p = wire<SBSubscription>().properties;

export const topicSubscription = resource({
  type: messaging.topicSubscription,
  address: { ...inNamespace, topic: segment('The name of the topic.'), name: segment('The name of the subscription.') },
  options: {
    ...everyEntity,
    ...receiving,
    dead_lettering_on_filter_evaluation_exceptions: bool(p.deadLetteringOnFilterEvaluationExceptions),
    duplicate_detection_time_in_seconds: seconds(p.duplicateDetectionHistoryTimeWindow)
      .writeOnly()
      .doc('Sent with any write, but never the cause of one: Azure reports this window on the topic only. Set it there.'),
  },
  predict: (body) => predictEntity(body, { ...RECEIVING_DEFAULTS, deadLetteringOnFilterEvaluationExceptions: true }),
});
