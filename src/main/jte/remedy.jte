@import io.hcpreconciler.finding.*
@param Remedy remedy
<div class="remedy">
  <h4><span class="badge info" title="${HtmlReport.meaning(remedy.mode())}">${remedy.mode().kebab()}</span> @template.advice(Advice.of(remedy.summary()))</h4>
  @if(!remedy.instructions().isEmpty())
    <ol>
    @for(String line : remedy.instructions())
      !{String runbook = Advice.runbookIn(line).orElse(null);}
      <li>@if(runbook == null)@template.advice(Advice.of(line))@else<a href="${runbook}" rel="noreferrer">${line}</a>@endif</li>
    @endfor
    </ol>
  @endif
  @for(Step step : remedy.steps())
    !{Step.Patch patch = step.asPatch().orElse(null);}
    <p class="step" title="${patch == null ? null : patch.file()}">${Wording.step(step)}</p>
    @if(patch != null)
      <%-- On one line, since white space shows here. --%>
      <pre>@for(String line : PatchDiff.lines(patch.patch()))@if(line.startsWith("+"))<ins>${line + "\n"}</ins>@elseif(line.startsWith("-"))<del>${line + "\n"}</del>@elseif(line.startsWith("@"))<i>${line + "\n"}</i>@else<span>${line + "\n"}</span>@endif@endfor</pre>
    @endif
  @endfor
  <dl>@for(var note : Wording.notes(remedy).entrySet())<dt>${note.getKey()}</dt><dd>${note.getValue()}</dd>@endfor</dl>
  @if(remedy.command() != null)
    <p class="run">@template.advice(Advice.toRun(remedy.command()))</p>
  @endif
</div>
