import{O as t}from"/static/chunk-DEXW4IW2.js";import{g as e}from"/static/chunk-LQ75IIPO.js";function l(){return e(t,{title:"Daily deal",text:"This server has no daily deal yet."})}export{l as Daily};
