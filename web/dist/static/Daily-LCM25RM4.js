import{P as t}from"/static/chunk-4R6WYVJK.js";import{g as e}from"/static/chunk-LQ75IIPO.js";function l(){return e(t,{title:"Daily deal",text:"This server has no daily deal yet."})}export{l as Daily};
