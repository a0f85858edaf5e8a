const handlers = new Map();

export function on(kind, handler) {
  handlers.set(kind, handler);
  return () => handlers.delete(kind);
}

export async function dispatch(kind, order) {
  await handlers.get(kind)(order);
}
