// Prints what PlantUML reads in each file, in the records that compare.py describes.
// Usage: java -cp plantuml.jar PlantUml.java FILE...
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.sourceforge.plantuml.SourceStringReader;
import net.sourceforge.plantuml.sequencediagram.*;
import net.sourceforge.plantuml.skin.ArrowConfiguration;
import net.sourceforge.plantuml.skin.ArrowHead;

public class PlantUml {
  public static void main(String[] files) throws Exception {
    for (String file : files) {
      record("file");
      var blocks = new SourceStringReader(Files.readString(Path.of(file))).getBlocks();
      if (blocks.size() == 1 && blocks.get(0).getDiagram() instanceof SequenceDiagram diagram) {
        print(diagram);
      } else {
        record("rejected");
      }
    }
  }

  static void record(String... fields) {
    System.out.println(String.join("\t", fields));
  }

  static void print(SequenceDiagram diagram) {
    List<Participant> columns = new ArrayList<>(diagram.participants());
    for (Participant party : columns) {
      record("party", party.getCode(), String.join(" ", party.getDisplay(false)).replaceAll("<<.*>> ", ""));
    }
    for (Event event : diagram.events()) {
      if (event instanceof AbstractMessage message) {
        print(message, columns);
      } else if (event instanceof Note note) {
        print(note);
      } else if (event instanceof Notes notes) {
        for (Note note : notes) print(note);
      } else if (event instanceof Grouping group) {
        // Only Mermaid's `critical` is a frame without an `else`.
        if (group.getType().isStart()) record("open", group.getTitle().replace("critical", "group"));
        else record(group.getType() == GroupingType.END ? "end" : "else");
      } else if (event instanceof Divider || event instanceof HSpace || event instanceof Delay) {
        record("note", "", "", "");
      }
    }
  }

  static void print(Note note) {
    Participant party = note.getParticipant();
    boolean isOnOne = party != null && (note.getParticipant2() == null || note.getParticipant2() == party);
    record("note", isOnOne ? party.getCode() : "", note.isParallel() ? "&" : "", String.join(";", note.getDisplay()));
  }

  static void print(AbstractMessage message, List<Participant> columns) {
    ArrowConfiguration arrow = message.getArrowConfiguration();
    String from = message.getParticipant1().getCode();
    String to = message.getParticipant2().getCode();
    if (message instanceof MessageExo outer) {
      if (outer.getType().name().startsWith("FROM")) from = "";
      else to = "";
    }
    if (message instanceof Message inner) {
      for (Participant other : inner.getMulticast()) to += "\t" + other.getCode();
    }
    ArrowHead tail = arrow.getDressing1().getHead();
    String flags = (message.isParallel() ? "&" : "")
        + (arrow.getDressing2().getHead() == ArrowHead.CROSSX ? "x" : "")
        + (tail == ArrowHead.NORMAL || tail == ArrowHead.ASYNC ? "=" : "");
    if (arrow.isHidden()) record("note", "", flags, "");
    else record("arrow", from, flags, String.join(" ", message.getLabel()), to);
    int first = columns.indexOf(message.getParticipant1());
    int second = columns.indexOf(message.getParticipant2());
    for (Note note : message.getNoteOnMessages()) {
      String party = "";
      if (note.getPosition() == NotePosition.LEFT) party = columns.get(Math.min(first, second)).getCode();
      if (note.getPosition() == NotePosition.RIGHT) party = columns.get(Math.max(first, second)).getCode();
      record("note", party, "&", String.join(";", note.getDisplay()));
    }
  }
}
