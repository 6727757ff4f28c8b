@import java.util.List
@param List<? extends gg.jte.Content> items
@param int first
<div class="card">
@for(var item : items.subList(0, Math.min(first, items.size())))${item}@endfor
@if(items.size() > first)
<details class="more"><summary>${items.size() - first} more</summary>
@for(var item : items.subList(first, items.size()))${item}@endfor
</details>
@endif
</div>
