@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
<div class="glance">
  <section class="card">
    <h2>Fleet</h2>
    <div class="tiles">
      @for(Health health : Health.values())
        !{int count = page.report().count(health);}
        <button class="tile ${count == 0 ? "none" : health.kebab()}" data-health="${health.kebab()}" aria-pressed="false"><b>${count}</b>${Words.capital(health.kebab())}</button>
      @endfor
    </div>
    <div class="chips">
      @for(ClusterColour colour : ClusterColour.values())
        !{long count = page.clusters().stream().filter(each -> ClusterColour.of(each).contains(colour)).count();}
        <button class="badge ${count == 0 ? "none" : colour.kebab()}" data-colour="${colour.kebab()}" aria-pressed="false">${count} ${colour.label()}</button>
      @endfor
    </div>
    <nav class="${page.clusters().size() > 24 ? "map dense" : "map"}" aria-label="Clusters">
      @for(int i = 0; i < page.clusters().size(); i++)
        !{ClusterReport cluster = page.clusters().get(i);}
        !{String title = Wording.title(page.report(), cluster);}
        <a href="#c${i}" class="${ClusterColour.tone(cluster)}" title="${title}: ${Wording.health(cluster)}, ${HtmlReport.tally(cluster)}">${title}</a>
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
