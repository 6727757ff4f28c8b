@import io.hcpreconciler.support.Words
@param HtmlReport page
<div class="glance">
  <section class="card">
    <h2>Fleet</h2>
    <div class="tiles">
      @for(ClusterColour colour : ClusterColour.values())
        !{long count = page.clusters().stream().filter(each -> ClusterColour.of(each).contains(colour)).count();}
        @if(count > 0 || colour != ClusterColour.SKIPPED)
          <button class="tile ${count == 0 ? "none" : colour.kebab()}" data-health="${colour.kebab()}" aria-pressed="false"><b>${count}</b>${colour.label()}</button>
        @endif
      @endfor
    </div>
    <nav class="${page.clusters().size() > 24 ? "map dense" : "map"}" aria-label="Clusters">
      @for(int i = 0; i < page.clusters().size(); i++)
        !{ClusterColour colour = ClusterColour.of(page.clusters().get(i)).get(0);}
        !{String title = Wording.title(page.report(), page.clusters().get(i));}
        <a href="#c${i}" class="${colour.kebab()}" title="${title}: ${colour.label()}">${title}</a>
      @endfor
    </nav>
  </section>
  <section class="card">
    <h2>Causes</h2>
    <div class="causes">
      @for(HtmlReport.FleetCause cause : page.causes())
        <button class="${cause.worst().kebab()}" data-rule="${cause.rule()}" aria-pressed="false"><code>${cause.rule()}</code><span class="muted">${Words.count(cause.clusters(), "cluster")}</span></button>
      @else
        <p class="muted">None found.</p>
      @endfor
    </div>
  </section>
</div>
