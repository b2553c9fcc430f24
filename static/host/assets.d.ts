/** One file of the site. In the single file its `url` is a data: URL. */
export interface Asset {
  url: string;
  /** Bytes to download. */
  size: number;
  /** Whether the build gzipped it, so that nothing depends on what the host compresses. */
  gzip: boolean;
}

/** The table that the build puts in index.html, by each file's name before it was given a hash. */
export type Assets = Record<string, Asset>;
