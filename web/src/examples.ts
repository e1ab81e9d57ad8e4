import orders from "../../examples/blue-green/orders.yaml?raw";
import cluster from "../../examples/blocked-upgrade/cluster.yaml?raw";
import payments from "../../examples/canary/payments.yaml?raw";
import frontend from "../../examples/dropped-requests/frontend.yaml?raw";
import gateway from "../../examples/endless-drain/gateway.yaml?raw";
import describe from "../../examples/pasted/describe.txt?raw";
import question from "../../examples/pasted/question.md?raw";
import after from "../../examples/paused/after.yaml?raw";
import before from "../../examples/paused/before.yaml?raw";
import newSide from "../../examples/release/new.yaml?raw";
import oldSide from "../../examples/release/old.yaml?raw";
import catalog from "../../examples/restart-loop/catalog.yaml?raw";
import search from "../../examples/slow-rollout/search.yaml?raw";
import dump from "../../examples/stuck-rollout/dump.yaml?raw";
import apps from "../../examples/surge-upgrade/apps.yaml?raw";
import type { Settings } from "./state";

export interface Example {
  title: string;
  story: string;
  /** topic is the answer that opens. */
  topic: "start" | "rollout" | "maintenance" | "release" | "status";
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
    story: "Two Deployments stop serving and a third has no pod available, and no budget was ignored. Each has a reason of its own. Try a node surge of 1,50%,100%.",
    topic: "maintenance",
    files: { "apps.yaml": apps },
    settings: { nodeCount: "6", nodeSurge: "100%" },
  },
  {
    title: "Dropped requests",
    story: "SIGTERM and the removal of the endpoint start together, so requests reach a process that has gone. Uncomment the preStop hook.",
    topic: "rollout",
    files: { "frontend.yaml": frontend },
    settings: { rate: "100" },
  },
  {
    title: "A release against its timeout",
    story: "Helm runs the migration, then waits for both rollouts. Nobody has said how long api takes to start, so here is the break-even. Try a start time of 50s, then a timeout of 10m.",
    topic: "release",
    files: { "new.yaml": newSide, "old.yaml": oldSide },
    settings: { release: "from=old.yaml", tool: "helm" },
  },
  {
    title: "A canary that is promoted",
    story: "One pod of five takes the new version, and waits until someone promotes it. Change the promote to an abort.",
    topic: "rollout",
    files: { "payments.yaml": payments },
    settings: { events: [{ at: "0s", verb: "restart", value: "" }, { at: "60s", verb: "promote", value: "" }] },
  },
  {
    title: "A blue-green that is aborted",
    story: "Twice the pods run, and the old ones take every request, so an abort costs nothing. Change the abort to a promote.",
    topic: "rollout",
    files: { "orders.yaml": orders },
    settings: { events: [{ at: "0s", verb: "restart", value: "" }, { at: "60s", verb: "abort", value: "" }] },
  },
  {
    title: "Every blocker of an upgrade",
    story: "A real upgrade shows its blockers one at a time, hours apart. Here are all of them, and what only an operator can settle.",
    topic: "maintenance",
    files: { "cluster.yaml": cluster },
    settings: { nodeCount: "3" },
  },
  {
    title: "A stuck rollout",
    story: "Kubernetes still calls this one Progressing. A dump shows that it will never finish, and why.",
    topic: "status",
    files: { "dump.yaml": dump },
  },
  {
    title: "A probe from a forum",
    story: "Paste what you have, prose and all. What a fragment does not show is unknown, and not a default. Try a start time of 20s.",
    topic: "start",
    files: { "question.md": question },
    settings: { startup: "60s" },
  },
  {
    title: "The output of kubectl describe",
    story: "It shows the probes and the strategy, and not the grace period or the hooks. The forecast says which answers that leaves open.",
    topic: "rollout",
    files: { "describe.txt": describe },
  },
];
