import { Icon, List } from "@raycast/api";
import { usePromise } from "@raycast/utils";
import { useState } from "react";
import { index } from "./ccjump";

/** For a failure that is shown in place, where a toast would repeat it. */
export const noToast = { onError: () => undefined };

/** Searches on every keystroke without waiting for the index, and once more when the index is up to date. */
export function useSearch<Row>(search: (query: string) => Promise<Row[]>) {
  const [query, setQuery] = useState("");
  const found = usePromise(search, [query], noToast);
  const refresh = () => void found.revalidate();
  const indexing = usePromise(index, [], { ...noToast, onData: refresh });
  return {
    rows: found.error ? [] : (found.data ?? []),
    error: found.error,
    refresh,
    listProps: { filtering: false, isLoading: found.isLoading || indexing.isLoading, onSearchTextChange: setQuery },
  };
}

export function NoRows({ title, error }: { title: string; error?: Error }) {
  return error ? (
    <List.EmptyView icon={Icon.Warning} title="Could not search" description={error.message} />
  ) : (
    <List.EmptyView icon="icon.png" title={title} />
  );
}
