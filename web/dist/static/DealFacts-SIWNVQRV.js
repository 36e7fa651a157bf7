import{a as o}from"/static/chunk-ZOA2KYDC.js";import"/static/chunk-2KRAR3H3.js";export{o as DealFacts};
