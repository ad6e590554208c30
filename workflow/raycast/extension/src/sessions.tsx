import { Action, ActionPanel, Color, Icon, Image, List } from "@raycast/api";
import { usePromise } from "@raycast/utils";
import { useState } from "react";
import { Ask } from "./ask";
import { choices, conversation, Session, sessions, State } from "./ccjump";
import { ChoiceAction } from "./choice";
import { NoRows, noToast, useSearch } from "./search";

const icons: Record<State, Image & { tintColor: Color }> = {
  waiting: { source: Icon.Bell, tintColor: Color.Orange },
  working: { source: Icon.CircleProgress75, tintColor: Color.Blue },
  idle: { source: Icon.Terminal, tintColor: Color.Green },
  closed: { source: Icon.Bubble, tintColor: Color.SecondaryText },
  expired: { source: Icon.Hourglass, tintColor: Color.SecondaryText },
};

export default function Command() {
  return <Sessions />;
}

/** All sessions, or those of one directory. */
export function Sessions({ dir }: { dir?: string }) {
  const { rows, error, refresh, listProps } = useSearch((query) => sessions(query, dir));
  const [selected, setSelected] = useState<string | null>(null);
  const [showsDetail, setShowsDetail] = useState(true);

  return (
    <List
      {...listProps}
      searchBarPlaceholder="Any words you remember"
      isShowingDetail={showsDetail && rows.length > 0}
      onSelectionChange={setSelected}
    >
      <NoRows title="No sessions found" error={error} />
      {rows.map((session) => (
        <List.Item
          key={session.id}
          id={session.id}
          icon={icons[session.state]}
          title={session.title ?? session.id}
          subtitle={showsDetail ? session.project : (session.snippet ?? session.last_prompt)}
          accessories={[...stateAccessories(session), ...(showsDetail ? [] : placeAccessories(session))]}
          detail={showsDetail && session.id === selected ? <Conversation session={session} /> : undefined}
          actions={
            <ActionPanel title={session.title}>
              <ChoiceAction title="Open" verb="open" target={session.id} />
              {session.id === selected && <OtherActions session={session} onChange={refresh} />}
              <Action
                title={showsDetail ? "Hide Conversation" : "Show Conversation"}
                icon={Icon.Sidebar}
                shortcut={{ modifiers: ["cmd"], key: "y" }}
                onAction={() => {
                  setShowsDetail(!showsDetail);
                }}
              />
            </ActionPanel>
          }
        />
      ))}
    </List>
  );
}

function stateAccessories({ state, waiting_for, host, pinned }: Session): List.Item.Accessory[] {
  return [
    pinned && { icon: Icon.Pin, tooltip: "Pinned" },
    state !== "closed" && { tag: { value: state, color: icons[state].tintColor }, tooltip: waiting_for },
    !!host && { text: host },
  ].filter((accessory) => !!accessory);
}

function placeAccessories({ project, branch, last_active_at }: Session): List.Item.Accessory[] {
  return [{ text: project, tooltip: branch }, ...(last_active_at ? [{ date: new Date(last_active_at) }] : [])];
}

function Conversation({ session }: { session: Session }) {
  const { data, error, isLoading } = usePromise(conversation, [session.id], noToast);
  const facts = {
    Match: session.snippet,
    "Needs you": session.waiting_for,
    Directory: session.cwd,
    Branch: session.branch,
    Account: session.account,
  };
  return (
    <List.Item.Detail
      isLoading={isLoading}
      markdown={error?.message ?? data}
      metadata={
        <List.Item.Detail.Metadata>
          {Object.entries(facts).map(
            ([title, text]) => text && <List.Item.Detail.Metadata.Label key={title} title={title} text={text} />,
          )}
        </List.Item.Detail.Metadata>
      }
    />
  );
}

/** Open is drawn with the row, so that Return never waits for these. */
function OtherActions({ session, onChange }: { session: Session; onChange: () => void }) {
  const { data = [], revalidate } = usePromise(choices, [session.id]);
  const changed = () => {
    onChange();
    void revalidate();
  };
  return (
    <>
      {data
        .filter(({ verb }) => verb !== "open")
        .map((choice) => (
          <ChoiceAction key={`${choice.verb} ${choice.target}`} {...choice} onChange={changed} />
        ))}
      <Action.Push title="Ask a Follow-Up" icon={Icon.Message} target={<Ask session={session} />} />
    </>
  );
}
