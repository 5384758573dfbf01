/** Stand-ins for `Date` and `performance` that work as ever, and tell `onRead` when they are asked the time. */
export function watchedClocks(onRead: (call: string) => void): [DateConstructor, Performance] {
  const watched = <Clock extends { now(): number }>(name: string): ProxyHandler<Clock> => ({
    get(clock, key) {
      const member = Reflect.get(clock, key);
      if (key !== "now") return typeof member === "function" && name !== "Date" ? member.bind(clock) : member;
      return () => {
        onRead(`${name}.now()`);
        return clock.now();
      };
    },
  });
  const date = new Proxy(Date, {
    ...watched<DateConstructor>("Date"),
    construct(target, values, newTarget) {
      if (values.length === 0) onRead("new Date()");
      return Reflect.construct(target, values, newTarget);
    },
  });
  return [date, new Proxy(performance, watched("performance"))];
}
