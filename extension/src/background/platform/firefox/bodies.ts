import { firefox } from "./api";

/** Copies a response as it passes. Undefined for one that is longer than the limit. */
export function copyResponse(requestId: string, longest: number): Promise<Blob | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<Blob | undefined>();
  const filter = firefox.webRequest.filterResponseData(requestId);
  const pieces: ArrayBuffer[] = [];
  let size = 0;
  filter.ondata = ({ data }) => {
    filter.write(data);
    pieces.push(data);
    size += data.byteLength;
    if (size <= longest) return;
    filter.disconnect();
    resolve(undefined);
  };
  filter.onstop = () => {
    filter.close();
    resolve(new Blob(pieces));
  };
  filter.onerror = () => reject(new Error(filter.error));
  return promise;
}
