// What the Service Bus modules return, for their pages.

export const BUS_RETURNS = {
  id: 'The resource id. Of the other keys, those that would be false, zero or unlimited are left out.',
  name: 'Its name.',
  type: 'Its resource type.',
  location: 'The region of the namespace.',
  status: 'Its status, such as active.',
  created_at: 'When it was created.',
  updated_at: 'When it last changed.',
  deleted: 'True when the task deleted it.',
};

export const ENTITY_RETURNS = {
  ...BUS_RETURNS,
  accessed_at: 'When it was last used.',
  count_details: 'How many messages it holds, by state.',
  auto_delete_on_idle_in_seconds: 'How long it may be idle.',
  default_message_time_to_live_seconds: 'How long a message lives.',
  enable_batched_operations: 'Whether the server batches operations.',
};

export const SENDING_RETURNS = {
  duplicate_detection_time_in_seconds: 'How long message ids are remembered.',
  requires_duplicate_detection: 'Whether duplicates are dropped.',
  enable_express: 'Whether messages are held in memory before they are stored.',
  enable_partitioning: 'Whether it is partitioned.',
  max_message_size_in_kilobytes: 'The largest message.',
  max_size_in_mb: 'The most that it holds, over all partitions.',
  size_in_bytes: 'How much it holds now.',
};

export const RECEIVING_RETURNS = {
  dead_lettering_on_message_expiration: 'Whether an expired message becomes a dead letter.',
  forward_dead_lettered_messages_to: 'Where dead letters are passed on to.',
  forward_to: 'Where messages are passed on to.',
  lock_duration_in_seconds: 'How long a receiver holds a message.',
  max_delivery_count: 'How often a message is delivered before it becomes a dead letter.',
  message_count: 'How many messages it holds.',
  requires_session: 'Whether messages must belong to a session.',
};
