import{a as t}from"/static/chunk-W7XY2UU3.js";t(`.night-table{overflow-x:auto}.night-table tbody th{width:100%;min-width:7rem;max-width:0;font-weight:400}.night-table thead a{display:block;margin:-.55rem -.45rem;padding:.55rem .45rem;outline-offset:-3px}.night-table td.muted{font-size:.875rem}.banner .night-time{color:var(--on-felt);font-weight:600}
`);
