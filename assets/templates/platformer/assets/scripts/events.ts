import { defineEvent } from "diorama";

export const CoinTaken = defineEvent("coin taken");
export const GoalReached = defineEvent("goal reached");
