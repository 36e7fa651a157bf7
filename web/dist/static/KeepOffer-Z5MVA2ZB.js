import{a as o}from"/static/chunk-FMUIKT5V.js";import"/static/chunk-LMLENUQD.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-CAXDSD2S.js";export{o as KeepOffer};
