import{a as o}from"/static/chunk-45WIIT6G.js";import"/static/chunk-YWTS6NV2.js";export{o as DealFacts};
