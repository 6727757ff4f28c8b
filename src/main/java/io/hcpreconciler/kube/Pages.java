package io.hcpreconciler.kube;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** One list, read page by page. All its pages together stay within a list's limit. */
final class Pages {
  private static final int RESTARTS = 3;

  /** How a list is asked for. */
  enum Form {
    OBJECTS("application/json", "items", 250),
    TABLE("application/json;as=Table;g=meta.k8s.io;v=v1", "rows", 500);

    final String accept;
    final String field;
    final int size;

    Form(String accept, String field, int size) {
      this.accept = accept;
      this.field = field;
      this.size = size;
    }
  }

  /** Reads one page into the result, and returns it. */
  interface Step<F> {
    ReplyReader.Page take(F result, ApiPath page) throws ApiException;
  }

  private final ApiClient client;
  private final Form form;
  private final Supplier<Deadline> deadline;
  private final ListMemory memory;
  private long beforePage;

  /** {@code deadline} is asked for each request. */
  Pages(ApiClient client, Form form, Supplier<Deadline> deadline) {
    this.client = client;
    this.form = form;
    this.deadline = deadline;
    this.memory = client.memory(deadline.get().budget());
  }

  /** {@code start} is called again if the list has to start over. */
  <F> F follow(ApiPath path, Supplier<F> start, Step<F> step) throws ApiException {
    ApiPath first = path.with("limit", String.valueOf(form.size));
    for (int restarts = 0; ; restarts++) {
      try {
        F result = start.get();
        String token = "";
        do {
          beforePage = memory.spent();
          ApiPath next = token.isEmpty() ? first : first.with("continue", token);
          token = Json.text(step.take(result, next).head(), "/metadata/continue");
        } while (!token.isEmpty());
        return result;
      } catch (ApiException e) {
        release();
        // An expired continue token: the pages so far are of a state that is gone.
        if (e.status() != 410 || restarts == RESTARTS) {
          throw e;
        }
      }
    }
  }

  /** Within a step, a later read takes the place of an earlier one. */
  ReplyReader.Page read(ApiPath page, Consumer<ObjectNode> shrink) throws ApiException {
    return client.read(
        page,
        form.accept,
        deadline.get(),
        body -> {
          memory.returnTo(beforePage);
          return ReplyReader.page(body, form.field, shrink, memory);
        });
  }

  /** Counts these in place of the step's page. */
  void keepOnly(List<ObjectNode> kept) throws ApiException {
    memory.returnTo(beforePage);
    for (ObjectNode item : kept) {
      memory.spend(item);
    }
  }

  /** Gives the cluster's budget back all that the list took. */
  void release() {
    memory.returnTo(0);
  }
}
