/** Returns a function that runs each piece of work once those before it have ended, well or badly. */
export function takingTurns(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  const nothing = () => {};
  let last = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.then(nothing, nothing);
    return result;
  };
}
