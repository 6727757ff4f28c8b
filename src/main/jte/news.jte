@import io.hcpreconciler.finding.*
@param HtmlReport page
@param SinceLastRun news
@param java.util.List<Triage.Arrival> arrivals
<section id="news">
<h2>Since the last run <small>which ended ${page.time(news.finishedAt())}</small></h2>
@if(arrivals.isEmpty() && news.cured().isEmpty())
  <p class="card line muted">Nothing new was found, and nothing was seen cured.</p>
@endif
@if(!arrivals.isEmpty())
  @template.folded(items = arrivals.stream().map(each -> @`<p class="line"><span><span class="badge ${each.severity().kebab()}">new ${each.severity().kebab()}</span> <a href="#${each.entry().anchor()}">${each.entry().name()}</a> <span class="muted">${each.entry().hubBesideName()}</span></span> <span class="cause">${each.message()}</span></p>`).toList(), first = HtmlReport.FIRST_LINES)
@endif
@if(!news.cured().isEmpty())
  @template.folded(items = news.cured().stream().map(each -> @`<p class="line"><span><span class="badge cured">cured</span> <b>${page.triage().nameOf(each)}</b></span> <span>${each.message()}</span></p>`).toList(), first = HtmlReport.FIRST_LINES)
@endif
</section>
