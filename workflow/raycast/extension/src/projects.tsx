import { Action, ActionPanel, Color, Icon, List } from "@raycast/api";
import { pathTarget, Project, projects } from "./ccjump";
import { ChoiceAction } from "./choice";
import { NoRows, useSearch } from "./search";
import { Sessions } from "./sessions";

export default function Command() {
  const { rows, error, listProps } = useSearch(projects);
  return (
    <List {...listProps} searchBarPlaceholder="Project name or path">
      <NoRows title="No projects found" error={error} />
      {rows.map((project) => (
        <List.Item
          key={project.path}
          icon={Icon.Folder}
          title={project.name}
          subtitle={project.path}
          accessories={accessories(project)}
          actions={<Actions project={project} />}
        />
      ))}
    </List>
  );
}

function accessories({ live_count, session_count, last_active_at }: Project): List.Item.Accessory[] {
  return [
    !!live_count && { tag: { value: `${String(live_count)} running`, color: Color.Green } },
    { icon: Icon.Bubble, text: String(session_count), tooltip: "Sessions" },
    !!last_active_at && { date: new Date(last_active_at) },
  ].filter((accessory) => !!accessory);
}

function Actions({ project: { name, path, latest_session } }: { project: Project }) {
  const target = pathTarget(path);
  return (
    <ActionPanel title={name}>
      <ChoiceAction title="New Session" verb="new" target={target} />
      <ChoiceAction title="Open in Editor" verb="edit" target={target} />
      {latest_session && <ChoiceAction title="Open Latest Session" verb="open" target={latest_session} />}
      <ChoiceAction title="Reveal in Finder" verb="reveal" target={target} />
      <Action.Push
        title="Show Sessions"
        icon={Icon.List}
        shortcut={{ modifiers: ["cmd"], key: "l" }}
        target={<Sessions dir={path} />}
      />
      <Action.CopyToClipboard title="Copy Path" content={path} shortcut={{ modifiers: ["cmd", "shift"], key: "c" }} />
    </ActionPanel>
  );
}
