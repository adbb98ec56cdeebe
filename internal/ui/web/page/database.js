// The browser's IndexedDB, as promises.

/**
 * @template T
 * @param {IDBRequest<T>} asked
 * @returns {Promise<T>}
 */
export const result = (asked) =>
  new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(asked.error);
  });

/**
 * Returns a function that uses the one store of a database, and waits until its changes are on the disk.
 * @param {string} database
 * @param {string} store
 * @param {string} keyPath
 * @param {() => void} [onLoss] is called when the database goes, as it does when the site's data is cleared
 */
export function table(database, store, keyPath, onLoss) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  const open = async () => {
    const opening = indexedDB.open(database, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(store, { keyPath }).createIndex("time", "time");
    const connection = await result(opening);
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      onLoss?.();
    };
    return connection;
  };
  /**
   * @template T
   * @param {(records: IDBObjectStore) => T} use
   */
  const attempt = async (use) => {
    opened ??= open();
    const transaction = (await opened).transaction(store, "readwrite", { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [outcome] = await Promise.all([use(transaction.objectStore(store)), done]);
    return outcome;
  };
  /** @type {typeof attempt} */
  const withNewConnection = (use) => {
    // A connection that the browser has closed fails for good.
    void opened?.then(
      (connection) => connection.close(),
      () => {},
    );
    opened = undefined;
    return attempt(use);
  };
  return /** @type {typeof attempt} */ ((use) => attempt(use).catch(() => withNewConnection(use)));
}
