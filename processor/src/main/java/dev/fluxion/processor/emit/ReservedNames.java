package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorClass;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the names that a variable must not have, because it would hide a class or a package. */
final class ReservedNames {
  private final Set<String> names = new HashSet<>(List.of(
      "java",
      "dev",
      "tape",
      "frame",
      "thrown",
      "Classes",
      "Members",
      "Objects",
      "boundary",
      "Boundary",
      "Input",
      "Kernels",
      "Links",
      "Misfit",
      "Overlaps",
      "Reruns",
      "Seed",
      "Structure",
      "Arguments",
      "Arrays",
      "Double",
      "Float",
      "Math",
      "Partials",
      "Shadows",
      "System",
      "Tape",
      "Workers"));

  private ReservedNames() {}

  static Set<String> in(List<Program> programs) {
    ReservedNames reserved = new ReservedNames();
    for (Program program : programs) {
      program.procedures().forEach(procedure -> reserved.add(procedure.original()));
      program.forEachEmittedNode(reserved::add);
    }
    return reserved.names;
  }

  private void add(Node node) {
    if (node.op() instanceof Library library) {
      add(library.owner());
    } else if (node.op() instanceof StripRoutine routine) {
      routine.owner().ifPresent(this::add);
    } else if (node.op() instanceof Steering.Open) {
      add((ObjectType) node.result().type());
    } else if (TensorClass.isOperation(node) || TensorClass.resolves(node)) {
      names.addAll(List.of("Primitives", "Shapes", "Tensors"));
    } else if (node.op() instanceof Routine routine) {
      add(routine.owner());
    } else {
      Procedures.templatesOf(node.op()).forEach(this::add);
    }
  }

  private void add(Template template) {
    for (Template.Part part : template.parts()) {
      if (part instanceof Template.TypeUse use && use.type().leaf() instanceof ObjectType type) {
        add(type);
      }
    }
  }

  private void add(ObjectType type) {
    names.add(type.simpleNames().get(0));
    names.add(type.packageName().replaceAll("\\..*", ""));
  }
}
