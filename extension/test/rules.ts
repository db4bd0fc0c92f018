import { DEFAULT_POLICY } from "../src/background/policy-format";
import { ruleOf } from "../src/shared/sites";

export function rulesOf(changes) {
  const policy = { ...DEFAULT_POLICY, ...changes };
  const list = (name) => policy[name].map((entry) => ruleOf(entry, name === "block"));
  return {
    policy,
    lists: {
      allow: list("allow"),
      read: list("read"),
      block: list("block"),
      private: list("private"),
      public: list("public"),
    },
    paused: false,
    daemonPort: 17391,
  };
}

/** A verdict in a word or two. */
export function short(verdict) {
  if (verdict.is === "ask") return `ask ${verdict.channel ?? verdict.about}`;
  return verdict.failure?.code ?? verdict.is;
}
