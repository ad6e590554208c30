import { Action, closeMainWindow, Icon, Keyboard, showHUD, showToast } from "@raycast/api";
import { showFailureToast } from "@raycast/utils";
import { act, Choice } from "./ccjump";

interface Look {
  icon: Icon;
  shortcut?: Keyboard.Shortcut;
  /** The verb changes the list, so Raycast stays open to show it. */
  stays?: boolean;
}

const pin: Keyboard.Shortcut = { modifiers: ["cmd", "shift"], key: "p" };

const looks: Record<string, Look> = {
  open: { icon: Icon.Terminal },
  copy: { icon: Icon.Clipboard },
  focus: { icon: Icon.Window, shortcut: { modifiers: ["opt"], key: "return" } },
  fork: { icon: Icon.Duplicate, shortcut: { modifiers: ["ctrl"], key: "return" } },
  takeover: { icon: Icon.Switch },
  pin: { icon: Icon.Pin, shortcut: pin, stays: true },
  unpin: { icon: Icon.PinDisabled, shortcut: pin, stays: true },
  hide: { icon: Icon.EyeDisabled, stays: true },
  unhide: { icon: Icon.Eye, stays: true },
  keep: { icon: Icon.SaveDocument, stays: true },
  forget: { icon: Icon.Trash, stays: true },
  new: { icon: Icon.Plus },
  edit: { icon: Icon.Code },
  reveal: { icon: Icon.Finder },
  pr: { icon: Icon.Globe },
  export: { icon: Icon.Document },
};

export function ChoiceAction({ onChange, ...choice }: Choice & { onChange?: () => void }) {
  const { icon, shortcut, stays } = looks[choice.verb] ?? { icon: Icon.ArrowRight };

  async function perform() {
    if (stays) {
      await showToast({ title: await act(choice) });
      onChange?.();
      return;
    }
    // Closing hands the focus back to the previous app, so it must come before a terminal is raised.
    await closeMainWindow();
    const message = await act(choice);
    if (message) await showHUD(message);
  }

  return (
    <Action title={choice.title} icon={icon} shortcut={shortcut} onAction={() => perform().catch(showFailureToast)} />
  );
}
