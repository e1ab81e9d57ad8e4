import frontend from "../../examples/dropped-requests/frontend.yaml?raw";
import gateway from "../../examples/endless-drain/gateway.yaml?raw";
import after from "../../examples/paused/after.yaml?raw";
import before from "../../examples/paused/before.yaml?raw";
import catalog from "../../examples/restart-loop/catalog.yaml?raw";
import search from "../../examples/slow-rollout/search.yaml?raw";
import apps from "../../examples/surge-upgrade/apps.yaml?raw";
import type { Settings } from "./state";

export interface Example {
  title: string;
  story: string;
  /** topic is the answer that opens. */
  topic: "start" | "rollout" | "maintenance" | "shutdown";
  files: Record<string, string>;
  settings?: Partial<Settings>;
}

export const examples: Example[] = [
  {
    title: "One pod at a time",
    story: "Up to 3 replicas, the default 25% allows one extra pod and none missing, so each waits for the last. Set maxSurge to 100%.",
    topic: "rollout",
    files: { "search.yaml": search },
  },
  {
    title: "The restart loop",
    story: "A liveness probe does not wait for the application to start, and its defaults do not give 30 seconds. Try a start time of 25s, then 15s.",
    topic: "start",
    files: { "catalog.yaml": catalog },
  },
  {
    title: "The paused Deployment that scales",
    story: "It is paused, then 5 replicas of a new image are applied, and 2 pods of the old image appear. A pause stops rollouts, not scaling.",
    topic: "rollout",
    files: { "before.yaml": before, "after.yaml": after },
    settings: {
      events: [
        { at: "0s", verb: "pause", value: "" },
        { at: "10s", verb: "apply", value: "after.yaml" },
        { at: "40s", verb: "resume", value: "" },
      ],
    },
  },
  {
    title: "The drain that never ends",
    story: "A budget's percentage rounds up, and a drain never adds a pod first. Try 5 replicas.",
    topic: "maintenance",
    files: { "gateway.yaml": gateway },
    settings: { nodeCount: "3" },
  },
  {
    title: "The 100% surge upgrade",
    story: "Three Deployments with budgets all go to 0 of 2, and no budget was ignored. Each has a reason of its own. Try a node surge of 1,50%,100%.",
    topic: "maintenance",
    files: { "apps.yaml": apps },
    settings: { nodeCount: "6", nodeSurge: "100%" },
  },
  {
    title: "Dropped requests",
    story: "SIGTERM and the removal of the endpoint start together, so requests reach a process that has gone. Uncomment the preStop hook.",
    topic: "shutdown",
    files: { "frontend.yaml": frontend },
  },
];
