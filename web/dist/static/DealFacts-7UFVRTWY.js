import{a as o}from"/static/chunk-VWHMGHRW.js";import"/static/chunk-CAXDSD2S.js";export{o as DealFacts};
