// The turns of this tab's conversation: {question, reply, failure, helpful, ticket}. They outlive a reload.

import { tabStore } from "../shared/storage.js";

const KEY = "conversation";
const MOST_KEPT = 100;

export function loadConversation() {
  const conversation = tabStore.read(KEY) ?? newConversation();
  for (const turn of conversation.turns) {
    if (!turn.reply) turn.failure ??= "The page was reloaded before the answer came.";
  }
  return conversation;
}

export function newConversation() {
  // crypto.randomUUID is missing on plain HTTP.
  return { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), turns: [] };
}

export function saveConversation({ id, turns }) {
  tabStore.write(KEY, { id, turns: turns.slice(-MOST_KEPT) });
}
