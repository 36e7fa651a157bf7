import{c as t}from"/static/chunk-F4BROQJ2.js";import{a as r}from"/static/chunk-FNCITVPD.js";function a(){let[n,o]=r(!1);return[n,u=>{n||(o(!0),u().catch(t).finally(()=>o(!1)))}]}export{a};
