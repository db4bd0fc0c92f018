import assert from "node:assert/strict";
import { test } from "node:test";
import { msUntilPageTurn, msUntilTurn, noteChange } from "../src/background/tabs/pace";

test("writes queue at the pace, wherever the wall clock is set", (t) => {
  const wall = t.mock.method(Date, "now", () => 1e12);
  t.mock.method(performance, "now", () => 1000);
  const agent = {};
  assert.equal(msUntilTurn(agent, 500), 0);
  wall.mock.mockImplementation(() => 0);
  assert.deepEqual([msUntilTurn(agent, 500), msUntilTurn(agent, 500), msUntilTurn({}, 500)], [500, 1000, 0]);
});

test("a page turn waits only after a change was sent", (t) => {
  const clock = t.mock.method(performance, "now", () => 1000);
  const agent = {};
  msUntilTurn(agent, 500);
  assert.deepEqual([msUntilPageTurn(agent, 500), msUntilPageTurn(agent, 500)], [0, 0]);
  noteChange(agent);
  clock.mock.mockImplementation(() => 1100);
  assert.equal(msUntilPageTurn(agent, 500), 400);
});
