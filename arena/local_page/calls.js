// The page's one way to the command that serves it.

/** Its message is for the person. */
class Refusal extends Error {}

/** Gives the action's result. It throws a Refusal, or another error if the command has stopped. */
async function call(action, fields = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const response = await fetch(`/call/${action}`, request).catch(() => null);
  byId("offline").hidden = response !== null;
  if (response === null) throw new Error("The arena does not answer.");
  const result = await response.json().catch(() => ({ error: `The arena refused that: ${response.statusText}.` }));
  if (!response.ok) throw new Refusal(result.error);
  return result;
}
